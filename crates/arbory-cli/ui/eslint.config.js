import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "test-results", "playwright-report", "src/protocol.ts"] },
  js.configs.recommended,
  typescript.configs.strict,
  { ...hooks.configs["recommended-latest"], files: ["src/**"] },
);

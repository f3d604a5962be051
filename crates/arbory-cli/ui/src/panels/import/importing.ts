import { inBoth } from "../../i18n";
import type { Upload } from "../../protocol";
import { send } from "../../state/send";
import { useEditor } from "../../state/store";
import { text } from "./text";

/** What the server takes in one request, less what base64 adds. */
const MOST_MEBIBYTES = 20;

function read(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: (reader.result as string).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(file.name));
    reader.readAsDataURL(file);
  });
}

/** Imports files together, so that they can include and call each other. */
export async function importFiles(files: File[]) {
  const { notify } = useEditor.getState();
  if (files.length === 0) return;
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MEBIBYTES << 20) {
    return notify(inBoth(text, (t) => t.tooLarge(MOST_MEBIBYTES)));
  }
  const uploads = await Promise.all(files.map(read)).catch(({ message: name }: Error) =>
    notify(inBoth(text, (t) => t.unreadable(name))),
  );
  if (uploads) await send({ command: "import", files: uploads });
}

export function chooseImport() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => void importFiles([...(input.files ?? [])]);
  input.click();
}

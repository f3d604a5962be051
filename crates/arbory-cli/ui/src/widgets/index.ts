import "./widgets.css";

export { Choice } from "./Choice";
export { guardComposition, isTextBox } from "./composition";
export { Dialog, FormDialog } from "./Dialog";
export { Empty } from "./Empty";
export { Field } from "./Field";
export { edgePush, followDrag } from "./followDrag";
export { holdKeys } from "./holdKeys";
export { Icon, IconButton } from "./Icon";
export { InputField } from "./InputField";
export { Paged } from "./Paged";
export { Prose } from "./Prose";
export { noticeRefusal, Refusal } from "./Refusal";
export { guardRemovals, REMOVES } from "./removing";
export { Tabs } from "./Tabs";
export { TextBox } from "./TextBox";
export { useLeaving } from "./useLeaving";
export { useRowWindow } from "./useRowWindow";

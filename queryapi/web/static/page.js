import { Page } from "./page/shell.js";

const root = document.querySelector(".app");
if (root) new Page(root).start();

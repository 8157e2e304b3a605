// The site's script: the playground's own, and the Code tab.

import { byId, fromTemplate, make } from "../../../web/assets/dom.js";
import "../../assets/main.js";
import { addedModes } from "../../assets/playground.js";
import { Code } from "./code.js";

byId("modes").append(make("button", { type: "button", id: "code-tab" }, "Code"));
byId("ranking").before(fromTemplate("code-template"));
addedModes.set("code", (engine, playground, onChange) => new Code(engine, playground, onChange));

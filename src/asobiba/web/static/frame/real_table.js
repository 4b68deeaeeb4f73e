import "./uploads.js";
import { keepOptionsInStep } from "./options.js";

keepOptionsInStep(document.getElementById("real-table"));

import { keepOptionsInStep } from "../frame/options.js";

keepOptionsInStep(document.getElementById("lab"));

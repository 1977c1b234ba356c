// One file, so that the tests share a browser and its compiled copy of the program.

import "./starting.js";
import "./files.js";
import "./imports.js";
import "./store.js";
import "./character.js";
import "./released.js";
import "./phone.js";
import "./work.js";

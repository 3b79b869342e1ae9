// Drives the playground from disk, in one browser. SCREENSHOTS may name a folder for a picture of each view.

import "./playground/views.js";
import "./playground/keeping.js";
import "./playground/painting.js";
import "./playground/controls.js";
import "./playground/files.js";
import "./playground/playing.js";

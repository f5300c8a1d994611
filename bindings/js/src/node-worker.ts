// The script of the package's worker in Node.

import { connect } from "./node-port.js";
import { serve } from "./service.js";

connect(serve);

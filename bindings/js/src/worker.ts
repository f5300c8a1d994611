// The script of the package's worker in a browser.

import { serve } from "./service.js";

const take = serve((reply) => postMessage(reply));
onmessage = ({ data }) => take(data);

// The embedded broker alone, on a free port of loopback, which it prints. `joodi serve` runs it.
import http from "node:http";
import { attachRelay } from "./relay.mjs";

const server = http.createServer((_request, response) => response.writeHead(404).end());
await attachRelay(server);
server.listen(0, "127.0.0.1", () => console.log(`${server.address().port}`));

// The parent holds the other end of this pipe, and the system closes it however the parent ends.
process.stdin.on("end", () => process.exit(0)).resume();
process.on("SIGINT", () => {}); // Ctrl-C reaches both, and the parent closes its sockets first

// The embedded MQTT broker. It relays sealed messages within a room, and knows no game.
import { Aedes } from "aedes";
import { WebSocketServer, createWebSocketStream } from "ws";

const PATH = "/relay";
const MAX_MESSAGE = 4096;
// A client may put a burst of messages in one WebSocket frame.
const MAX_FRAME = 16 * MAX_MESSAGE;
const MAX_PACKET = MAX_MESSAGE + 256;
const ROOM = /^[0-9a-f]{32}$/;
const NOT_AUTHORIZED = 5;

// As in the Mosquitto configuration, a client's user name is its room, and it gets only that room's topics.
const inRoom = (client, topic) => topic.startsWith(`joodi/${client?.room}/`);

const rules = {
  authenticate(client, room, _password, done) {
    if (!ROOM.test(room ?? "")) {
      return done(Object.assign(new Error("no room"), { returnCode: NOT_AUTHORIZED }), false);
    }
    client.room = room;
    done(null, true);
  },
  preConnect(_client, packet, done) {
    done(null, packet.clean && !packet.will);
  },
  authorizeSubscribe(client, subscription, done) {
    done(null, inRoom(client, subscription.topic) ? subscription : null);
  },
  authorizePublish(client, packet, done) {
    packet.retain = false;
    const allowed = inRoom(client, packet.topic) && packet.payload.length <= MAX_MESSAGE;
    done(allowed ? null : new Error("refused"));
  },
};

// aedes buffers a packet of any length before it calls `rules`, so disconnect once a header announces too much.
function limitPackets(socket) {
  let bodyLeft = 0;
  let header = [];
  socket.on("message", (bytes) => {
    for (let at = 0; at < bytes.length; ) {
      if (bodyLeft) {
        const taken = Math.min(bodyLeft, bytes.length - at);
        bodyLeft -= taken;
        at += taken;
        continue;
      }
      // A type byte, then the length, seven bits at a time.
      header.push(bytes[at++]);
      const length = header.slice(1).reduceRight((sum, byte) => sum * 128 + (byte & 127), 0);
      if (length > MAX_PACKET || header.length > 5) return socket.terminate();
      if (header.length > 1 && header.at(-1) < 128) [bodyLeft, header] = [length, []];
    }
  });
}

/** Serve the broker at `/relay` of `httpServer`. Returns the function that stops it. */
export async function attachRelay(httpServer) {
  const broker = await Aedes.createBroker(rules);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME });

  function upgrade(request, connection, head) {
    if (request.url.split("?")[0] !== PATH) return connection.destroy();
    sockets.handleUpgrade(request, connection, head, (socket) => {
      limitPackets(socket);
      broker.handle(createWebSocketStream(socket), request);
    });
  }
  httpServer.on("upgrade", upgrade);

  return async function stop() {
    httpServer.off("upgrade", upgrade);
    for (const socket of sockets.clients) socket.terminate();
    sockets.close();
    await new Promise((done) => broker.close(done));
  };
}

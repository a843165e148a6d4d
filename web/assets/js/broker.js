// The binding of MQTT.js, which only tables that a phone hosts need.
import mqtt from "mqtt";

// The room is the user name, which is how a broker keeps rooms apart.
export function connect(address, room, topic, onMessage, onConnected) {
  const client = mqtt.connect(address, {
    protocolVersion: 4,
    clean: true,
    clientId: `j${[...crypto.getRandomValues(new Uint8Array(10))].map((byte) => byte.toString(36)).join("")}`,
    username: room,
    keepalive: 15,
    connectTimeout: 6000,
    reconnectPeriod: 1000,
    reconnectOnConnackError: true,
    resubscribe: false,
    queueQoSZero: false,
    timerVariant: "native",
  });
  let wanted = true;
  client.on("connect", () => client.subscribe(topic, (error) => wanted && onConnected(!error)));
  client.on("close", () => wanted && onConnected(false));
  client.on("message", (_topic, bytes) => wanted && onMessage(new Uint8Array(bytes)));
  client.on("error", () => {}); // it connects again by itself
  return {
    publish: (to, bytes) => void (client.connected && client.publish(to, bytes)),
    close() {
      wanted = false;
      client.end(true);
    },
  };
}

// In the service worker: shows the café's pushes, which come worded, and opens what they name.
export function showPushes(icon) {
  self.addEventListener("push", (event) => event.waitUntil(show(event.data, icon)));
  self.addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(open(new URL(event.notification.data, self.registration.scope).href));
  });
}

// Something is always shown: browsers end a subscription whose pushes show nothing.
function show(data, icon) {
  let message = {};
  try {
    message = data.json() ?? {};
  } catch {
    // The defaults stand.
  }
  const { title = "جودي · Joodi", body = "", language = "ar" } = message;
  const route = String(message.route).startsWith("#/") ? message.route : "#/online";
  const dir = language === "ar" ? "rtl" : "ltr";
  return self.registration.showNotification(title, { body, icon, lang: language, dir, tag: route, renotify: true, data: route });
}

async function open(url) {
  const windows = (await self.clients.matchAll({ type: "window" })).filter((each) => each.url.startsWith(self.registration.scope));
  const there = windows.find((each) => each.url === url);
  const chosen = there ?? windows[0];
  if (!chosen) return self.clients.openWindow(url);
  return Promise.all([chosen.focus(), there || chosen.navigate(url)]).catch(() => self.clients.openWindow(url));
}

"""Stands in for a browser's PushManager, so that no real push service is ever asked."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Any

from support.push_service import PushService

STAND_IN = """({ endpoint, p256dh, auth }) => {
    if (!self.PushManager) return;
    const held = () => localStorage.standInKey && {
        endpoint,
        toJSON: () => ({ endpoint, keys: { p256dh, auth } }),
        unsubscribe: async () => delete localStorage.standInKey,
    };
    PushManager.prototype.getSubscription = async () => held() || null;
    PushManager.prototype.subscribe = async ({ userVisibleOnly, applicationServerKey }) => {
        const key = String(new Uint8Array(applicationServerKey));
        if (!userVisibleOnly || applicationServerKey.byteLength !== 65) throw new TypeError();
        const other = held() && localStorage.standInKey !== key;
        if (other) throw new DOMException("", "InvalidStateError");
        localStorage.standInKey = key;
        return held();
    };
}"""


def stand_in_for_push(person: Any, service: PushService, device: str = "phone") -> None:
    """Before the person opens a page. They need `service_workers="allow"`."""
    subscription = json.dumps(asdict(service.subscription(device)))
    person.context.add_init_script(f"({STAND_IN})({subscription})")

"""Line icons on a grid of 24."""

from __future__ import annotations

from .markup import Node, h

PATHS = {
    "back": "M4 12h16M13 5l7 7-7 7",
    "next": "M14 5l-7 7 7 7",
    "previous": "M10 5l7 7-7 7",
    "first": "M7 5l7 7-7 7M18 5v14",
    "last": "M17 5l-7 7 7 7M6 5v14",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M5 13l4.5 4.5L19 7",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "settings": "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 106 0 3 3 0 10-6 0M5 17a3 3 0 106 0"
    " 3 3 0 10-6 0",
    "undo": "M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-4",
    "again": "M20 4v5h-5M19.5 9A8 8 0 1020 13",
    "hint": "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
    "share": "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
    "download": "M12 3v12M8 11l4 4 4-4M5 16v4h14v-4",
    "link": "M9 15l6-6M11 6l1-1a5 5 0 017 7l-1 1M13 18l-1 1a5 5 0 01-7-7l1-1",
    "rules": "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
    "flag": "M5 21V4M5 5c5-3 8 3 14 0v9c-6 3-9-3-14 0",
    "flip": "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
    "cup": "M7 4h10v6a5 5 0 01-10 0zM7 6H4c0 3 1 5 3.5 5.5M17 6h3c0 3-1 5-3.5 5.5M12 15v5M8 20h8",
    "star": "M12 3l2.8 5.9 6.2.8-4.6 4.4 1.2 6.4L12 17.4l-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z",
    "history": "M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 7v5l3 3",
    "person": "M8 8a4 4 0 108 0 4 4 0 10-8 0M4 21c1-8 15-8 16 0",
    "bot": "M5 8h14v11H5zM12 8V4M9.5 12v2M14.5 12v2M2 12v3M22 12v3",
    "online": "M3 12a9 9 0 1018 0 9 9 0 10-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "lock": "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
    "chat": "M4 4h16v12h-9l-5 4v-4H4z",
    "send": "M3 12L20 4l-3 8 3 8zM17 12H9",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 106 0 3 3 0 10-6 0",
    "plus": "M12 5v14M5 12h14",
    "microphone": "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5 11a7 7 0 0014 0M12 18v3",
    "muted": "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5 11a7 7 0 0014 0M12 18v3M3 3l18 18",
    "headset": "M4 15v-3a8 8 0 0116 0v3M4 13h3v6H4zM17 13h3v6h-3zM19 19c0 2-3 2-6 2",
    "equal": "M5 9h14M5 15h14",
    "sheet": "M5 3h14v18H5zM9 8h6M9 12h6M9 16h4",
    "magnifier": "M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L21 21M8 10.5h5M10.5 8v5",
    "bell": "M4 18h16c-2-2-2-4-2-8a6 6 0 00-12 0c0 4 0 6-2 8M10 21h4",
    "phone": "M8 2h8a2 2 0 012 2v16a2 2 0 01-2 2H8a2 2 0 01-2-2V4a2 2 0 012-2zM11 18h2",
    "tally": "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "paste": "M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6M9 16h4",
    "moon": "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
    "target": "M12 3a9 9 0 1 0 .01 0M12 7.5a4.5 4.5 0 1 0 .01 0M12 12h.01",
    "squares": "M4 4h16v16H4zM4 12h16M12 4v16M4 12l8-8M12 20l8-8",
    "chart": "M3 20h18M4 15l5-6 4 4 7-8",
}
# Arrows that are drawn for right-to-left, and mirrored in English.
MIRRORED = ("back", "next", "previous", "first", "last", "send")


def icon(name: str) -> Node:
    selector = "svg.icon.leads" if name in MIRRORED else "svg.icon"
    return h(selector, h("path", d=PATHS[name]), viewBox="0 0 24 24", aria_hidden=True)

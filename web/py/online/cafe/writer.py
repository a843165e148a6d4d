"""Gets one typed message at a time to a table, or says that it could not."""

from __future__ import annotations

from ..messages import Reply
from .messages import Entered
from .readers import ID_SIZE
from .table import CafeTable
from .talk import Write, Written

PATIENCE_MS = 6_000
OFFLINE = "offline"


class Writer:
    """Add it to the line's listeners, and `tick` it a few times a second."""

    def __init__(self, table: CafeTable) -> None:
        self.problem = ""  # why `text` was given up
        self._table, self._line = table, table.line
        self._write: Write | None = None  # until it is known to be at the table
        self._since = self._after = 0

    @property
    def text(self) -> str:
        return self._write.text if self._write else ""

    @property
    def sending(self) -> bool:
        return bool(self._write and not self.problem)

    def send(self, text: str) -> bool:
        """False while another is on its way. The same text again is the same message."""
        if self.sending:
            return False
        if not self._write or text != self.text:
            talk, id_ = self._table.me.talk, self._line.crypto.random(ID_SIZE).hex()
            self._write = Write(self._table.invitation.room, id_, text)
            self._after = talk[-1].number if talk else 0
        self.problem, self._since = "", self._line.now()
        self._request()
        return True

    def _request(self) -> None:
        if self._write and self.sending and self._table.online:
            self._line.request(self._write)
            self._line.ping()

    def hear(self, reply: Reply) -> None:
        if not self._write:
            return
        if isinstance(reply, Entered) and reply.table == self._write.table:
            self._request()
        elif isinstance(reply, Written) and reply.id == self._write.id:
            self.problem = reply.refusal
            if not reply.refusal:
                self._write = None
        self.tick()

    def tick(self) -> None:
        if not self._write:
            return
        me = self._table.me
        own = (e.text for e in me.talk if e.number > self._after and e.typed and e.key == me.key)
        if self.text in own:  # also when only the answer was lost
            self._write, self.problem = None, ""
        elif self.sending and not 0 <= self._line.now() - self._since < PATIENCE_MS:
            self.problem = OFFLINE

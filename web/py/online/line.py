"""A private, reliable line between a hosting phone and one guest."""

from __future__ import annotations

from contextlib import suppress

from ..engines.core import RecordError
from ..engines.core.reading import check_dict, read_json
from .envelope import Envelope, Frame
from .fields import compact
from .ports import Ports
from .stream import Stream
from .wire import Json


class Line:
    def __init__(
        self, ports: Ports, envelope: Envelope, topic: str, epoch: int, longest: int
    ) -> None:
        self.stream = Stream(epoch, longest)
        self._ports, self._envelope, self._topic = ports, envelope, topic

    @property
    def alive(self) -> bool:
        return self.stream.alive(self._ports.now())

    @property
    def quiet(self) -> bool:
        return self.stream.quiet(self._ports.now())

    def send(self, message: Json) -> None:
        self.stream.send(compact(message))

    def receive(self, frame: Frame) -> tuple[bool, list[Json]]:
        """Whether the line has started afresh, and the messages that the frame completes."""
        packet, before = self._envelope.open(frame), self.stream.peer_epoch
        messages = []
        for text in self.stream.take(packet or b"", self._ports.now()):
            with suppress(RecordError):
                messages.append(check_dict(read_json(text, len(text)), "message"))
        return self.stream.peer_epoch != before, messages

    def flush(self) -> None:
        for packet in self.stream.packets(self._ports.now()):
            self._ports.publish(self._topic, self._envelope.seal(packet))

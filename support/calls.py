"""People in a voice call, in a Chromium whose microphone beeps. Their sound stays on loopback."""

from .browser import launch_options
from .players import Friend

FAKE_DEVICES = ["--use-fake-device-for-media-stream", "--allow-loopback-in-peer-connection"]

# Keeps hold of what the page makes, and lets it hear of no candidate but loopback's.
WATCH = """
self.seen = { peers: [], tracks: [], speakers: [], gains: [], policy: "%s", blocked: false };
self.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(given) {
        super({ ...given, iceTransportPolicy: seen.policy });
        seen.peers.push(this);
    }
    async addIceCandidate(given) {
        const local = given.candidate.split(" ")[4] === "127.0.0.1";
        if (local && !seen.blocked) await super.addIceCandidate(given);
    }
};
self.Audio = class extends Audio { constructor() { super(); seen.speakers.push(this); } };
self.AudioContext = class extends AudioContext {
    createGain() { return (seen.gains[seen.gains.length] = super.createGain()); }
};
if (navigator.mediaDevices) {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        await seen.prompt;
        const stream = await ask(wanted);
        seen.tracks.push(...stream.getTracks());
        return stream;
    };
}"""
# For each open connection: the energy that it has played out in so many ms, and by which way.
LISTEN = """async (ms) => {
    const read = async (peer) => {
        const stats = await peer.getStats(), all = [...stats.values()];
        const way = all.find((each) => each.type === "transport");
        const pair = stats.get(way.selectedCandidatePairId);
        const ends = [pair?.localCandidateId, pair?.remoteCandidateId].map((id) => stats.get(id));
        const heard = all.find((each) => each.type === "inbound-rtp");
        return [heard?.totalAudioEnergy ?? 0, ends.map((each) => each?.candidateType)];
    };
    const open = seen.peers.filter((peer) => peer.connectionState !== "closed");
    const before = await Promise.all(open.map(read));
    await new Promise((done) => setTimeout(done, ms));
    const after = await Promise.all(open.map(read));
    return after.map(([energy, ends], at) => ({ energy: energy - before[at][0], ends }));
}"""


def launch(playwright):
    options = launch_options(playwright)
    return playwright.chromium.launch(**{**options, "args": [*options["args"], *FAKE_DEVICES]})


class Caller(Friend):
    def __init__(self, *given, relay_only=False, permissions=("microphone",), **options):
        super().__init__(*given, permissions=list(permissions), **options)
        self.page.add_init_script(WATCH % ("relay" if relay_only else "all"))

    def dial(self):
        self.press("voice", "join-call")

    def wait_for_sound(self, callers):
        """With the call's sheet open. `callers` counts this person too."""
        connected = self.page.locator('[data-sound="connected"]')
        connected.nth(callers - 1).wait_for()

    def listen(self, seconds=2.5):
        return self.page.evaluate(LISTEN, 1_000 * seconds)

    def microphones(self):
        return self.page.evaluate("seen.tracks.map((track) => track.readyState)")

// Bindings for voice: the microphone, WebRTC connections, and how loud a stream is.

export async function microphone() {
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: { echoCancellation: true, noiseSuppression: true, autoGainControl: true },
  });
  const [track] = stream.getAudioTracks();
  const context = new AudioContext();
  const samples = new Float32Array(4096);

  function meter(heard) {
    const source = context.createMediaStreamSource(heard);
    const analyser = source.connect(new AnalyserNode(context, { fftSize: samples.length }));
    return {
      level() {
        analyser.getFloatTimeDomainData(samples);
        return Math.sqrt(samples.reduce((sum, each) => sum + each * each, 0) / samples.length);
      },
      close: () => source.disconnect(),
    };
  }

  function connect(servers, report) {
    const peer = new RTCPeerConnection({ iceServers: JSON.parse(servers) });
    const speaker = new Audio();
    let heard;
    let open = true;
    // A step that fails leaves the connection unmade, which is all that Python asks about.
    const ignore = () => {};
    const tell = (kind, text) => open && text && report(kind, text);
    const describe = () => peer.setLocalDescription().then(() => tell(peer.localDescription.type, peer.localDescription.sdp));
    peer.addTrack(track, stream);
    peer.onicecandidate = (event) => tell("candidates", event.candidate?.candidate);
    peer.ontrack = (event) => {
      if (heard || event.track.kind !== "audio") return;
      speaker.srcObject = new MediaStream([event.track]);
      heard = meter(speaker.srcObject);
    };
    return {
      connected: () => peer.connectionState === "connected",
      level() {
        if (heard && speaker.paused) speaker.play().catch(ignore); // also after a phone call has paused it
        return heard?.level() ?? 0;
      },
      offer: () => void describe().catch(ignore),
      answer: (sdp) => void peer.setRemoteDescription({ type: "offer", sdp }).then(describe).catch(ignore),
      accept: (sdp) => void peer.setRemoteDescription({ type: "answer", sdp }).catch(ignore),
      add_candidate: (candidate) => void peer.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(ignore),
      close() {
        open = false;
        peer.close();
        heard?.close();
        speaker.srcObject = null;
      },
    };
  }

  const own = meter(stream);
  return {
    connect,
    level: own.level,
    live() {
      if (context.state !== "running") context.resume().catch(() => {});
      return track.readyState === "live";
    },
    mute: (muted) => void (track.enabled = !muted),
    close() {
      track.stop();
      context.close();
    },
  };
}

// Marks these callers wherever they are shown. A redraw at each word would swallow taps.
export function ring(keys) {
  for (const each of document.querySelectorAll("[data-caller]")) {
    each.toggleAttribute("data-speaking", keys.includes(each.dataset.caller));
  }
}

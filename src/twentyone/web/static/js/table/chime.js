// The signal that it is my turn. It is the same for every hand.

import { preferences } from "../storage.js";

/** @type {AudioContext | null} */
let audio = null;

// Browsers allow sound and vibration only after a touch.
for (const type of ["click", "keydown"]) {
  addEventListener(type, (event) => {
    if (!event.isTrusted || !preferences.get().sound) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

export function chime() {
  if (!audio || !preferences.get().sound) return;
  navigator.vibrate?.(60);
  for (const [index, pitch] of [659, 880].entries()) {
    const start = audio.currentTime + index * 0.11;
    const note = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.09, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.45);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  }
}

// Plays short synthesised sounds. A tune is a list of notes in hertz.

const TUNES = { pick: [520], find: [660, 880], miss: [196, 165], end: [523, 659, 784, 1047] };
const NOTE_S = 0.07;

let audio;

// A card is picked on touch, but a browser allows sound only once the finger lifts.
for (const type of ["pointerup", "touchend"]) addEventListener(type, () => audio?.resume());

export function playSound(name) {
  if (!(name in TUNES)) return;
  audio ??= new AudioContext();
  audio.resume();
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_S * 1.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_S * 1.5);
  });
}

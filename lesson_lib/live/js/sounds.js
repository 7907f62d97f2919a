// A game's sounds, made from plain tones. game.py has their names.

// Each is a wave, and notes of [first pitch, last pitch, seconds].
const SOUNDS = new Map([
  ["coin", ["square", [988, 988, 0.06], [1319, 1319, 0.2]]],
  ["jump", ["square", [220, 660, 0.16]]],
  ["bounce", ["triangle", [440, 330, 0.08]]],
  ["shoot", ["sawtooth", [1200, 200, 0.14]]],
  ["hit", ["sawtooth", [160, 45, 0.28]]],
  ["win", ["square", [523, 523, 0.11], [659, 659, 0.11], [784, 784, 0.11], [1047, 1047, 0.4]]],
  ["lose", ["triangle", [392, 370, 0.2], [311, 294, 0.2], [247, 165, 0.55]]],
]);

// Every figure has its own copy of this script, and they share one speaker.
const speaker = (globalThis.cfSpeaker ??= { muted: false, audio: null });

// A browser lets sound begin only at a key or a touch.
function wakeSpeaker() {
  speaker.audio ??= new AudioContext();
  speaker.audio.resume();
}

function playSound(name) {
  const { audio, muted } = speaker;
  if (muted || audio?.state !== "running" || !SOUNDS.has(name)) return;
  const [type, ...notes] = SOUNDS.get(name);
  const [tone, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio, { gain: 0 })];
  let time = audio.currentTime;
  for (const [first, last, seconds] of notes) {
    tone.frequency.setValueAtTime(first, time).exponentialRampToValueAtTime(last, time + seconds);
    volume.gain.setValueAtTime(type === "triangle" ? 0.25 : 0.07, time);
    volume.gain.linearRampToValueAtTime(0, (time += seconds));
  }
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(time);
}

function addMuteButton(parent, box, label) {
  const button = add(parent, "button", "cf-mute", { title: label, "aria-label": label });
  const show = () => button.setAttribute("aria-pressed", speaker.muted);
  button.textContent = "♪";
  button.onclick = () => {
    speaker.muted = !speaker.muted;
    for (const each of document.querySelectorAll(".cf-mute")) each.setAttribute("aria-pressed", speaker.muted);
  };
  show();
  for (const type of ["keydown", "pointerup"]) box.addEventListener(type, wakeSpeaker, true);
}

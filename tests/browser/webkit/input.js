// The mouse and the keyboard, as WebDriver's actions.

const KEYS = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  ControlOrMeta: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  Space: "\uE00D",
  PageUp: "\uE00E",
  PageDown: "\uE00F",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
  Delete: "\uE017",
  F5: "\uE035",
  Meta: "\uE03D",
};

const BUTTONS = { left: 0, middle: 1, right: 2 };

function keyAction(type, key) {
  if (key.length > 1 && !KEYS[key]) throw new Error(`The WebKit adapter has no key "${key}"`);
  return { type, value: KEYS[key] ?? key };
}

export function keyboard(send) {
  const act = (...actions) => send("POST", "/actions", { actions: [{ type: "key", id: "keys", actions }] });
  const [down, up] = [(key) => keyAction("keyDown", key), (key) => keyAction("keyUp", key)];
  return {
    down: (key) => act(down(key)),
    up: (key) => act(up(key)),
    press(chord) {
      const keys = chord.split(/\+(?=.)/);
      return act(...keys.map(down), ...keys.toReversed().map(up));
    },
    type: (text) => act(...[...text].flatMap((key) => [down(key), up(key)])),
  };
}

export function mouse(send) {
  const act = (...actions) =>
    send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  const down = ({ button = "left" } = {}) => ({ type: "pointerDown", button: BUTTONS[button] });
  const up = (options) => ({ ...down(options), type: "pointerUp" });
  let at = { x: 0, y: 0 };
  function moveTo(x, y) {
    at = { x: Math.round(x), y: Math.round(y) };
    return { type: "pointerMove", duration: 0, ...at };
  }
  return {
    down: (options) => act(down(options)),
    up: (options) => act(up(options)),
    click: (x, y, options) => act(moveTo(x, y), down(options), up(options)),
    dblclick: (x, y) => act(moveTo(x, y), down(), up(), down(), up()),
    move(x, y, { steps = 1 } = {}) {
      const from = at;
      const shares = Array.from({ length: steps }, (_, n) => (n + 1) / steps);
      return act(...shares.map((t) => moveTo(from.x + t * (x - from.x), from.y + t * (y - from.y))));
    },
    wheel: (deltaX, deltaY) =>
      send("POST", "/actions", {
        actions: [{ type: "wheel", id: "wheel", actions: [{ type: "scroll", ...at, deltaX, deltaY }] }],
      }),
  };
}

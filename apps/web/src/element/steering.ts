// Turns the mouse, fingers and keys into moves of the camera, and leaves the page its scrolling.

const degreesPerHeight = 200;
const pixelsPerClick = 100;
/** A wheel's click brings the camera this many times closer. */
const zoomPerClick = 1 / 0.85;
const degreesPerKey = 7.5;
const heightsPerKey = 0.04;
const arrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Steered {
  orbit(right: number, down: number): void;
  pan(right: number, down: number): void;
  zoom(clicks: number): void;
  resetView(): void;
}

/** Whether a wheel over this element would scroll something around it. */
function isInScroller(element: Element): boolean {
  const root = element.getRootNode();
  const parent = element.parentElement ?? (root instanceof ShadowRoot ? root.host : null);
  if (!parent) return false;
  const scrolls = parent === document.scrollingElement ? /visible|auto|scroll/ : /auto|scroll/;
  const overflows = parent.scrollHeight > parent.clientHeight + 1;
  return (overflows && scrolls.test(getComputedStyle(parent).overflowY)) || isInScroller(parent);
}

export function steer(stage: HTMLElement, camera: Steered, onWheelIgnored: () => void): void {
  const pointers = new Map<number, { x: number; y: number }>();

  stage.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
    // Touches take the focus only by a tap, so that a swipe past the element does not.
    if (event.pointerType !== "touch") stage.focus({ preventScroll: true });
    if (event.button === 1) event.preventDefault();
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    stage.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }

  stage.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    const right = (to.x - from.x) / stage.clientHeight;
    const down = (to.y - from.y) / stage.clientHeight;
    pointers.set(event.pointerId, to);
    if (other) {
      const span = ({ x, y }: typeof to): number =>
        Math.max(Math.hypot(x - other.x, y - other.y), 1);
      camera.pan(right / 2, down / 2);
      camera.zoom(Math.log(span(to) / span(from)) / Math.log(zoomPerClick));
    } else if (event.shiftKey || event.buttons & 2) {
      camera.pan(right, down);
    } else {
      camera.orbit(right * degreesPerHeight, down * degreesPerHeight);
    }
  });

  stage.addEventListener(
    "wheel",
    (event) => {
      const isMeant = event.ctrlKey || stage.closest(".frame:focus-within, .frame.full");
      if (!isMeant && isInScroller(stage)) {
        onWheelIgnored();
        return;
      }
      event.preventDefault();
      const unit = [1, pixelsPerClick / 3, stage.clientHeight][event.deltaMode] ?? 1;
      // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
      const clicks = (-event.deltaY * unit * (event.ctrlKey ? 6 : 1)) / pixelsPerClick;
      camera.zoom(Math.min(Math.max(clicks, -3), 3));
    },
    { passive: false },
  );

  stage.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = arrows[event.key];
    if (arrow && event.shiftKey) camera.pan(arrow[0] * heightsPerKey, arrow[1] * heightsPerKey);
    else if (arrow) camera.orbit(arrow[0] * degreesPerKey, arrow[1] * degreesPerKey);
    else if (event.key === "+" || event.key === "=") camera.zoom(1);
    else if (event.key === "-" || event.key === "_") camera.zoom(-1);
    else if (event.key === "Home" || event.key === "0") camera.resetView();
    else return;
    event.preventDefault();
  });

  stage.addEventListener("dblclick", () => camera.resetView());
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}

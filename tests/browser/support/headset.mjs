/** Runs in the page: as much of WebXR as three.js asks for, with one eye and one controller that `fakeHeadset` moves. */
export function fakeHeadset() {
  const at = (x, y, z) => new Float32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]);
  const projectionMatrix = new Float32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.001, -1, 0, 0, -0.1, 0]);
  const inputSource = { targetRayMode: "tracked-pointer", handedness: "right", targetRaySpace: {}, profiles: [] };
  let hand = at(0, 0.5, 0);
  let frames = 0;
  const frame = {
    getViewerPose: () => ({ views: [{ eye: "none", projectionMatrix, transform: { matrix: at(0, 1.6, 0) } }] }),
    getPose: () => ({ transform: { matrix: hand } }),
  };
  const tell = (type, details) => session.dispatchEvent(Object.assign(new Event(type), details));
  const session = Object.assign(new EventTarget(), {
    inputSources: [inputSource],
    renderState: {},
    visibilityState: "visible",
    environmentBlendMode: "opaque",
    updateRenderState: (state) => Object.assign(session.renderState, state),
    requestReferenceSpace: async () => ({}),
    requestAnimationFrame: (callback) =>
      setTimeout(() => {
        if (frames++ === 0) tell("inputsourceschange", { added: [inputSource], removed: [] });
        callback(performance.now(), frame);
      }, 50),
    cancelAnimationFrame: (timer) => clearTimeout(timer),
    end: async () => tell("end"),
  });
  frame.session = session;

  const xr = { isSessionSupported: async (mode) => mode === "immersive-vr", requestSession: async () => session };
  Object.defineProperty(navigator, "xr", { value: xr });
  WebGL2RenderingContext.prototype.makeXRCompatible = async () => undefined;
  window.XRWebGLBinding = undefined;
  window.XRWebGLLayer = class {
    framebuffer = null;
    framebufferWidth = 64;
    framebufferHeight = 64;
    getViewport = () => ({ x: 0, y: 0, width: 64, height: 64 });
  };
  window.fakeHeadset = {
    frames: () => frames,
    moveHand: (...position) => (hand = at(...position)),
    trigger: (isDown) => tell(isDown ? "selectstart" : "selectend", { inputSource, frame }),
  };
}

// Both sides' clock: it warms up for a while, and then gives the time of each of some steps.
globalThis.timeSteps = (step) => {
  const [warmUpMs, length] = [3000, 60];
  for (const began = performance.now(); performance.now() < began + warmUpMs;) step();
  return Array.from({ length }, () => {
    const began = performance.now();
    step();
    return performance.now() - began;
  });
};

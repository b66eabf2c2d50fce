// What Emscripten generates. The bundler is told where these are.

declare module "emscripten:player" {
  const create: import("./module.js").ModuleFactory;
  export default create;
}

declare module "emscripten:tools" {
  const create: import("./module.js").ModuleFactory;
  export default create;
}

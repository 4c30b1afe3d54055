// The types of three name this, and this TypeScript's DOM lacks it.
interface GPUCanvasContext {}

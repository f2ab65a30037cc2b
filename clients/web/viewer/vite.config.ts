import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: {
    target: "es2022",
    emptyOutDir: true,
    // Each scene stays a file of its own, to be fetched when it is opened.
    assetsInlineLimit: 0,
    // In kB. Most of the page's script is three.js, which the first picture needs.
    chunkSizeWarningLimit: 1000,
  },
});

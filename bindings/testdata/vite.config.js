export default { build: { minify: false, reportCompressedSize: false, rollupOptions: { input: ["index.html", "web/index.html"] } } };

const shared = {
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2023", experimental: { keepImportAttributes: true } } }] },
  modulePathIgnorePatterns: ["<rootDir>/dist", "<rootDir>/__testfixtures__", "<rootDir>/examples"],
};

export default {
  testTimeout: 600_000,
  // Jest would leave a core idle, which on two cores is half of them.
  maxWorkers: "100%",
  projects: [
    {
      ...shared,
      displayName: "unit",
      testMatch: ["<rootDir>/__tests__/**/*.test.js"],
      testPathIgnorePatterns: ["<rootDir>/__tests__/e2e/"],
    },
    { ...shared, displayName: "e2e", testMatch: ["<rootDir>/__tests__/e2e/**/*.test.js"] },
  ],
};

/** The round-trip delays that the page offers. The last exceeds Discord's three-second deadline. */
export const LATENCIES_MS = [0, 100, 300, 800, 3500] as const;

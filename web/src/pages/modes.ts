export const MODES = [
  { id: "bot", icon: "bot", name: "Play a bot", bots: [false, true] },
  { id: "friend", icon: "people", name: "Play a friend", bots: [false, false] },
  { id: "two", icon: "people", name: "Two at one screen", bots: [false, false] },
  { id: "watch", icon: "eye", name: "Watch two bots", bots: [true, true] },
] as const;

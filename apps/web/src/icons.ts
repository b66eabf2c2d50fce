// Outlines on a grid of 24 units.
const speaker = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";

export const icons = {
  play: "M8 5.5v13L18.5 12z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  sound: `${speaker}M15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11`,
  muted: `${speaker}M16 9.5l5 5M21 9.5l-5 5`,
  settings:
    "M4 7.5h9M18 7.5h2M4 16.5h2M11 16.5h9M13 7.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M6 16.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  expand: "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15",
  shrink: "M9 4.5V9H4.5M19.5 9H15V4.5M15 19.5V15h4.5M4.5 15H9v4.5",
  reset: "M5 5v4.5h4.5M5.3 9.5A7.3 7.3 0 1 1 5 14",
  picture: "M3.5 8h4L9 5.5h6L16.5 8h4v11h-17zM9 13.2a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  warning: "M12 4l9 15.5H3zM12 10v4.5M12 17v.1",
  chevron: "M7 10l5 5 5-5",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  model: "M12 3.5l7.5 4.2v8.6L12 20.5l-7.5-4.2V7.7zM4.5 7.7L12 12l7.5-4.3M12 12v8.5",
  texture: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 8.8v.1",
  sane: "M5 12.5l4.5 4.5L19 7.5",
};

export type Icon = keyof typeof icons;

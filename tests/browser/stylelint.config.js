// Lints the style sheets of the board and of the review's page.

export default {
  extends: ["stylelint-config-recommended"],
  // It compares selectors by their last part alone, and so pairs rules that no element shares.
  rules: { "no-descending-specificity": null },
};

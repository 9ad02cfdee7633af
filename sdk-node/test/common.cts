import officecli = require("@officecli-py/sdk");

officecli.open("a.xlsx").then(async (book) => {
  await book.set("/Sheet1/A1", { value: 1, bold: true });
  // @ts-expect-error a misspelt prop
  await book.set("/Sheet1/A1", { valeu: 1 });
});

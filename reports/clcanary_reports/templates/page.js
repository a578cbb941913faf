// Everything here is an extra: the page is whole without it.
"use strict";
for (const element of document.querySelectorAll(".filters, .actions")) element.hidden = false;

const rows = [...document.querySelectorAll(".matrix tbody tr")].map((row) => ({
  row,
  words: `${row.textContent} ${row.dataset.words}`.toLowerCase(),
  statuses: row.dataset.statuses.split(","),
}));

function applyFilters() {
  const words = document.getElementById("search").value.toLowerCase().split(/\s+/);
  const wanted = document.getElementById("status").value;
  const differencesOnly = document.getElementById("differences")?.checked;
  let shown = 0;
  for (const item of rows) {
    item.row.hidden = !(
      words.every((word) => item.words.includes(word)) &&
      (!wanted || wanted.split(",").some((status) => item.statuses.includes(status))) &&
      (!differencesOnly || "differs" in item.row.dataset)
    );
    shown += !item.row.hidden;
  }
  document.getElementById("shown").textContent = `${shown} of ${rows.length} cases`;
}
document.querySelector(".filters")?.addEventListener("input", applyFilters);
if (document.getElementById("differences")?.checked) applyFilters();

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && document.querySelector(".result:target")) location.hash = "closed";
});

document.addEventListener("click", async (event) => {
  const action = event.target.dataset.action;
  if (!action) return;
  event.preventDefault();
  const file = event.target.closest(".file");
  const text = file.querySelector("pre").textContent;
  if (action === "download") {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    link.download = file.dataset.name;
    link.click();
    return;
  }
  try {
    await navigator.clipboard.writeText(text);
    event.target.textContent = "Copied";
  } catch {
    file.open = true;
    getSelection().selectAllChildren(file.querySelector("pre"));
    event.target.textContent = "Selected: now copy it";
  }
});

addEventListener("beforeprint", () => {
  for (const section of document.querySelectorAll(".about, .more")) section.open = true;
});

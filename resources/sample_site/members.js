// Loads the next offers whenever the end of the list comes into view.
const offers = document.getElementById("offers");
const more = document.getElementById("more");
let page = 0;

const observer = new IntersectionObserver(async (entries) => {
  if (!entries.some((entry) => entry.isIntersecting)) return;
  observer.unobserve(more);
  page += 1;
  const cards = await (await fetch(`/members/offers?page=${page}`)).text();
  offers.insertAdjacentHTML("beforeend", cards);
  if (cards) observer.observe(more);
  else more.textContent = "That is all.";
});
observer.observe(more);

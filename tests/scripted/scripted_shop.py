"""The shop with a real script, for tests in a browser."""

import json

from tests.scripted.shop import data

PAGE = """<!doctype html><html lang=en><title>Lamps</title><meta name=csrf content=9f86d081884c7d659a2feaa0>
<style>li { height: 40px }</style><h1>Lamps</h1>
<label>Room <select id=room><option value="">All<option value=hall>Hall<option value=desk>Desk</select></label>
<ul id=list></ul><button id=more>Load more</button><script>
const draw = (x) => list.insertAdjacentHTML("beforeend",
  `<li class=card><a href="/item/${x.id}"><h3>${x.title}</h3></a> <span class=price>$${(x.CENTS / 100).toFixed(2)}</span>`);
function load() {
  const call = new XMLHttpRequest();
  call.open("POST", "ENDPOINT");
  call.setRequestHeader("X-CSRF-Token", document.querySelector("meta[name=csrf]").content);
  call.onload = () => {
    const { rows, total } = JSON.parse(call.responseText);
    rows.forEach(draw);
    more.hidden = list.children.length >= total;
  };
  call.send(JSON.stringify({ room: room.value, skip: list.children.length }));
}
more.onclick = load;
room.onchange = () => (list.replaceChildren(), load());
load();
</script>"""


def pages(rows, endpoint="/api", cents="cents", size=20):
    def api(hit):
        asked = json.loads(hit.body)
        every = [{cents: x["cents"], "id": x["id"], "title": x["title"], "room": room_of(x)} for x in rows]
        found = [one for one in every if asked["room"] in ("", one["room"])]
        return data({"total": len(found), "rows": found[asked["skip"] :][:size]})

    return {"/": PAGE.replace("ENDPOINT", endpoint).replace("CENTS", cents), endpoint: api}


def room_of(lamp):
    return "hall" if lamp["id"] % 2 else "desk"

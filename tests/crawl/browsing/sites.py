"""Loopback sites that only a browser can read. Each lists the same items."""

import json
import os
import secrets
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from tests import loopback

VUE = Path(os.environ.get("STUDIO_TEST_VUE", "/usr/share/javascript/vue/vue.min.js"))  # Debian's libjs-vue.
PASSWORD = "correct horse 7"
HEAD = """<!doctype html><meta charset=utf-8><title>Tools</title>
<style>li.item {height: 60px; list-style: none} h3, p {margin: 0}</style>
<script>
const get = async (path) => { const answer = await fetch(path); if (!answer.ok) throw Error(); return answer.json(); };
const batch = (page) => get(`/items?page=${page}`);
const card = (one) => `<li class=item data-n=${one.n}><h3>${one.name}</h3><p class=price>${one.price}</p></li>`;
const show = (items) => list.innerHTML = items.map(card).join("");
const add = (items) => list.insertAdjacentHTML("beforeend", items.map(card).join(""));
const detail = (n) => get(`/detail?n=${n}`);
</script>"""
LIST = "<h1>Tools</h1><ul id=list></ul>"
ON_ROW = "list.onclick = async (event) => { const row = event.target.closest('li'), n = row.dataset.n; %s };"
MORE = """<button id=more>Load more</button><script>let page = 0;
(more.onclick = async () => { more.disabled = true; try { const items = await batch(page + 1); page++; add(items);
  if (items.at(-1).last) more.remove(); } finally { more.disabled = false; } })();%s</script>"""
PAGES = {
    "/scripted": LIST + "<script>batch(new URLSearchParams(location.search).get('page') ?? 1).then(show)</script>",
    "/late": LIST + "<script>setTimeout(() => batch(1).then(show), 700)</script>",
    "/next": LIST
    + """<a id=on href="javascript:void 0">Next</a><script>let page = 0;
    (on.onclick = async () => { list.innerHTML = ""; const items = await batch(++page); show(items);
      on.className = items.at(-1).last ? "disabled" : ""; })();</script>""",
    "/more": LIST + MORE % "",
    "/scroll": LIST
    + """<footer style="height: 1200px"></footer><script>let page = 0, busy = false;
    async function load() { busy = true; const items = await batch(++page); add(items); busy = items.at(-1).last; }
    onscroll = () => !busy && scrollY + innerHeight > document.body.scrollHeight - 30 && load(); load();</script>""",
    # As virtual scrollers do, it keeps 12 elements and moves them, so that their order in the tree is not that shown.
    "/recycled": """<script src=/vue.js></script><div id=app><h1>Tools</h1>
    <div style="height: 300px; overflow: auto" @scroll="top = $event.target.scrollTop">
    <ul id=list :style="{height: items.length * 60 + 'px', position: 'relative', margin: 0}">
    <li class=item v-for="(one, slot) in shown" :key=slot :style="{position: 'absolute', top: (one.n - 1) * 60 + 'px'}">
    <h3>{{one.name}}</h3><p class=price>{{one.price}}</p></li></ul></div></div>
    <script>new Vue({el: "#app", data: {items: [], top: 0}, async created() { this.items = await get("/items"); },
      computed: {shown() { const first = Math.max(0, Math.floor(this.top / 60) - 2);
        return this.items.slice(first, first + 12).sort((a, b) => (a.n - 1) % 12 - (b.n - 1) % 12); }}})</script>""",
    "/modal": LIST
    + "<dialog id=box></dialog>"
    + MORE % (ON_ROW % "box.showModal(); box.innerHTML = `<p class=maker>${await detail(n)}</p>`;"),
    "/unfolding": LIST + MORE % (ON_ROW % "row.innerHTML += `<p class=maker>${await detail(n)}</p>`;"),
    "/leaving": LIST + MORE % (ON_ROW % "location = `/tool?n=${n}`;"),
    "/popup": LIST + MORE % (ON_ROW % "open(`/tool?n=${n}`);"),
    # Going back forgets the pages that were loaded.
    "/routed": LIST
    + "<div id=pane></div>"
    + MORE
    % (
        ON_ROW % "history.pushState(0, '', `#${n}`); show([]); pane.innerHTML = `<p class=maker>${await detail(n)}</p>`"
        + "onpopstate = () => location.reload();"
    ),
    "/framed": "<h1>Outside</h1><iframe id=inner width=600 height=500></iframe>"
    "<script>inner.src = `//localhost:${location.port}/shadowed`</script>",
    "/shadowed": """<div id=host></div><script>const list = host.attachShadow({mode: "open"})
    .appendChild(document.createElement("ul")); list.className = "tools"; batch(1).then(show)</script>""",
    "/finder": """<div id=banner>Cookies? <button id=agree onclick="banner.remove()">Agree</button></div>
    <style>#banner {position: fixed; bottom: 0} #menu {height: 60px}
    #menu div {display: none} #menu:hover div {display: block}</style>
    <div id=menu><span>Search</span><div><button id=tools onclick="finder.hidden = false">Tools</button></div></div>
    <form id=finder hidden><input name=q aria-label=Words> <select name=order aria-label=Order><option value=up>Rising
    <option value=down>Falling</select></form><ul id=list></ul>
    <script>finder.onsubmit = async (event) => { event.preventDefault();
      const items = (await get("/items")).filter((one) => one.name.includes(finder.q.value));
      show(finder.order.value === "down" ? items.reverse() : items); }</script>""",
    "/login": """<form method=post action=/login><label>Name <input name=user></label>
    <label>Password <input name=password type=password></label><button id=enter>Sign in</button></form>""",
    "/challenge": "<h1>One moment</h1><div class=g-recaptcha></div>",
    "/hanging": LIST + "<script>for (;;);</script>",
    "/media": LIST
    + """<style>@font-face {font-family: f; src: url(/font.woff2)} h1 {font-family: f}</style><img src=/image.png>
    <video src=/video.mp4 autoplay muted></video><script>batch(1).then(show)</script>""",
}


def item(number):
    return {"name": f"Tool {number}", "price": f"${number}.50"}


class Site(loopback.Server):
    """`hits` counts requests by path, and `hook(path, query)` may answer with a status, JSON or "hang up"."""

    def __init__(self, count=25, size=10, host="127.0.0.1"):
        self.count, self.size, self.pages = count, size, dict(PAGES)
        self.hits, self.headers, self.sessions = Counter(), {}, set()
        self.hook = lambda path, query: None
        super().__init__(Handler, host)

    @property
    def items(self):
        return [item(number) for number in range(1, self.count + 1)]

    def batch(self, page):
        first, last = ((page - 1) * self.size + 1, min(page * self.size, self.count)) if page else (1, self.count)
        return [item(n) | {"n": n, "last": n == self.count} for n in range(first, last + 1)]

    def served(self, page):
        cards = (
            f"<li class=item><h3><a href='/tool?n={one['n']}'>{one['name']}</a></h3><p class=price>{one['price']}</p>"
            for one in self.batch(page)
        )
        onward = f"<a rel=next href='?page={page + 1}'>Next</a>" if page * self.size < self.count else ""
        return f"<h1>Tools</h1><ul id=list>{''.join(cards)}</ul>{onward}"


class Handler(loopback.Handler):
    def do_GET(self):
        site, (_, _, path, query, _) = self.server, urlsplit(self.path)
        query = dict(parse_qsl(query))
        site.hits[path] += 1
        site.headers[path] = self.headers
        if (answer := site.hook(path, query)) == "hang up":
            self.close_connection = True
        elif isinstance(answer, dict):
            self.reply(json.dumps(answer))
        elif answer:
            self.reply("", answer)
        elif path == "/members" and self.headers.get("Cookie", "") not in site.sessions:
            self.reply("", 303, Location="/login")
        elif path in ("/members", "/served"):
            self.reply(HEAD + site.served(int(query.get("page", 1))))
        elif path == "/redirect":
            self.reply("", 302, Location=query["to"])
        elif path == "/items":
            self.reply(json.dumps(site.batch(int(query.get("page", 0)))))
        elif path == "/detail":
            self.reply(json.dumps(f"Maker {query['n']}"))
        elif path == "/tool":
            self.reply(f"{HEAD}<h1>Tool {query['n']}</h1><p class=maker>Maker {query['n']}</p>")
        elif path == "/vue.js":
            self.reply(VUE.read_text("utf-8"), kind="text/javascript")
        else:
            status = 403 if path == "/challenge" else 200 if path in site.pages else 404
            self.reply(HEAD + site.pages.get(path, "Nothing here"), status)

    def do_POST(self):
        form = dict(parse_qsl(self.body().decode()))
        self.server.hits["POST"] += 1
        if "page" in form:
            return self.reply(HEAD + self.server.served(int(form["page"])))
        if form != {"user": "ann", "password": PASSWORD}:
            return self.reply(HEAD + "That was not right." + PAGES["/login"])
        self.server.sessions.add(session := f"session={secrets.token_hex(8)}")
        self.reply("", 303, Location="/members", **{"Set-Cookie": f"{session}; HttpOnly"})

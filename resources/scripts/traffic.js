// Notes the data that a page's scripts load. It must run in the page's own world, so the page can read and forge
// these notes: the window only proposes a request from them, and keeps it if a replay gives the rows on screen.
(() => {
  "use strict";
  const MOST_ANSWERS = 200;
  const MOST_CHARACTERS = 32e6; // In all the answers together; the oldest go first.
  const TEXT = /json|html|xml|javascript|text\/plain/;
  const traffic = { answers: [], pending: 0 };
  let characters = 0;
  Object.defineProperty(window, Symbol.for("wrapperStudio.traffic"), { value: traffic });

  async function note(request, answerHeaders, text) {
    const [sent, answer] = await Promise.all([request.text(), text]);
    const { url, method } = request;
    traffic.answers.push({ url, method, sent, answer, answerHeaders, headers: Object.fromEntries(request.headers) });
    characters += answer.length;
    while (traffic.answers.length > MOST_ANSWERS || characters > MOST_CHARACTERS) {
      characters -= traffic.answers.shift().answer.length;
    }
  }

  function track(work) {
    traffic.pending++;
    work.catch(() => {}).finally(() => traffic.pending--);
  }

  const ownFetch = window.fetch;
  window.fetch = async function (...given) {
    const request = new Request(...given);
    const copy = request.clone();
    const answered = ownFetch.call(window, request);
    track(
      answered.then((response) => {
        if (!response.ok || !TEXT.test(response.headers.get("content-type") ?? "json")) return undefined;
        return note(copy, Object.fromEntries(response.headers), response.clone().text());
      }),
    );
    return answered;
  };

  const opened = new WeakMap();
  const { open, setRequestHeader, send } = XMLHttpRequest.prototype;

  function noteAnswer(call, body) {
    const { method, url, headers } = opened.get(call);
    if (call.status < 200 || call.status >= 300 || !["", "text", "json"].includes(call.responseType)) return undefined;
    const lines = call.getAllResponseHeaders().trim().split("\r\n");
    const answerHeaders = Object.fromEntries(lines.map((line) => line.split(/: (.*)/s, 2)));
    const request = new Request(url, { method, headers, body: /^get$/i.test(method) ? null : body });
    return note(request, answerHeaders, call.responseType === "json" ? JSON.stringify(call.response) : call.responseText);
  }

  Object.assign(XMLHttpRequest.prototype, {
    open(method, url, ...rest) {
      open.call(this, method, url, ...rest);
      opened.set(this, { method, url: new URL(url, document.baseURI), headers: [] });
    },
    setRequestHeader(name, value) {
      setRequestHeader.call(this, name, value);
      opened.get(this)?.headers.push([name, value]);
    },
    send(body) {
      const ended = new Promise((done) => this.addEventListener("loadend", done, { once: true }));
      send.call(this, body);
      track(ended.then(() => noteAnswer(this, body)));
    },
  });
})();

// The words and names by which consent.js knows a consent banner and its choices. Texts are tested in lower case.
(() => {
  "use strict";
  const any = (...parts) => new RegExp(parts.join("|"), "iu");
  const only = (...parts) => new RegExp(`^[^\\p{L}]*(?:${parts.join("|")})[^\\p{L}]*$`, "iu");

  globalThis.wrapperStudio.consentWords = {
    cookies: any(
      "cookie|kakor|eväste|ciasteczk|süti|çerez|kolačić|piškotk|slapuk|sīkdat|küpsis|témoins|traceurs|galetes",
      "куки|бисквитк|クッキー|쿠키|คุกกี้|עוגיות|تعريف الارتباط",
    ),
    privacy: any(
      "your privacy|personal data|similar technolog|personenbezogene|privatsphäre|données personnelles|vie privée",
      "datos personales|dati personali|dados pessoais|persoonsgegevens",
    ),
    // What sets a request for consent apart from a text about biscuits.
    purpose: any(
      "\\bwe(?: and .{0,30})? (?:also )?(?:use|value|store|care|respect)|uses? (?:\\p{L}+ ){0,3}cookies|consent|privac",
      "(?:accept|allow) (?:\\p{L}+ )?cookies|tracking|analyti|partners|verwende|nutz|einwillig|zustimm|datenschutz|utili[sz]",
      "usamos|\\busa\\b|gebruik|använd|bruger|bruker|käyt|używ|korzyst|použív|használ|folos|kullan|korist|uporablj",
      "naudoj|izmanto|kasuta|использ|використ|използ|χρησιμοπ|使用|利用|사용|ใช้|sử dụng|menggunakan|משתמש|ستخدم",
    ),
    // In an id or a class of the banner.
    bannerName: any(
      "cookie.?(?:banner|bar|notice|notif|wall|law|pop|modal|dialog|message|box|alert|warn|disclaim|overlay|layer|script)",
      "consent|gdpr|onetrust|cookiebot|didomi|usercentrics|qc-cmp|sp_message|truste[-_]|osano|iubenda|cmplz|klaro",
      "cc-(?:main|window|banner)|axeptio|tarteaucitron|borlabs|termly|cmpbox|cmpwrapper",
    ),
    // The roots of consent managers, which hold tables of cookies even while they are hidden.
    managers:
      "#onetrust-consent-sdk, #CybotCookiebotDialog, #didomi-host, #usercentrics-root, #usercentrics-cmp-ui, #cc-main, " +
      "#qc-cmp2-container, #iubenda-cs-banner, #cmplz-cookiebanner-container, #tarteaucitronRoot, #BorlabsCookieBox, " +
      "#klaro, #cmpwrapper, .osano-cm-window, .cky-consent-container, .cky-modal, .fc-consent-root",
    costsMoney: any("subscri|\\bpay|abonn|\\babo\\b|suscr|abbona|assin[ae]|[€$£]"),
    // From the choice that accepts least to the one that accepts most. `name` is tested on a control's attributes.
    choices: {
      reject: {
        name: any("reject|deny|decline|refuse|disagree|necessary|essential"),
        text: any(
          "reject|decline|deny|refus|disagree|opt.out|no,? thanks|(?:not|n.t) (?:accept|agree|allow|consent)|without (?:accept|agree)",
          "necessary|essential|required (?:cookies )?only|only required|ablehn|notwendig|erforderlich|essen[zt]iell",
          "ohne (?:zu )?(?:einwill|zustimm|akzept)|nicht (?:zustimm|akzept|einverst)|sans accepter|nécessaires|rejeter",
          "rechaz|necesarias|sin aceptar|no acepto|rifiut|necessari|senza accettare|non accetto|rejeit|recus|necessários",
          "weiger|afwijz|noodzakelijk|niet akkoord|avvis|avböj|\\bneka|nödvändig|afvis|nødvendig|avslå|hylkää|kieltäydy",
          "välttämät|odrzu|niezbędn|nie zgadzam|odmítn|odmietn|nezbytn|nesouhlas|elutasít|szükséges|resping|refuz|necesare",
          "reddet|zorunlu|odbij|zavrni|atmesti|noraid|keeldu|отклон|отказ|необходим|відхил|отхвърл|απόρριψ|απαραίτητ",
          "拒否|同意しない|必須|拒绝|拒絕|不同意|必要|거부|필수|ปฏิเสธ|từ chối|tolak|דחה|رفض",
        ),
      },
      save: {
        name: any("save|allowselection"),
        text: any(
          "save|confirm|select(?:ed|ion)|speichern|auswahl|enregistrer|guardar|salva|opslaan|spara|\\bgem\\b|lagre|tallenna",
          "zapisz|uložit|mentés|kaydet|сохран|保存|저장",
        ),
      },
      settings: {
        name: any("settings|preferences|customi[sz]e|manage|pc-btn"),
        text: any(
          "settings|preferences|customi[sz]e|manage|options|choices|einstellung|anpass|verwalten|paramétr|personnalis|gérer",
          "configur|personaliz|preferen|impostazion|instelling|voorkeur|inställning|indstilling|innstilling|asetuk|ustawien",
          "nastaven|beállítás|setări|ayarlar|настро|ρυθμίσ|設定|设置|설정",
        ),
      },
      close: {
        name: any("close|dismiss"),
        text: only("[×✕✖x]|close|dismiss|hide|schließen|fermer|cerrar|chiudi|fechar|sluiten|stäng|zamknij|закрыть|閉じる|关闭|닫기"),
      },
      accept: {
        name: any("accept|agree|allow"),
        text: any(
          "^ok(?:ay)?\\b|got it|understand|accep|agree|allow|akzept|zustimm|einverstanden|verstanden|erlaub|compris|accord",
          "acept|entend|accett|capito|aceit|concord|akkoord|toestaan|godkänn|godta|tillad|hyväksy|akcept|zgadzam|rozumi",
          "souhlas|přijm|elfogad|kabul|prihva|принять|соглас|понятно|прийня|приемам|αποδοχ|同意|接受|許可|동의|수락|ยอมรับ",
          "chấp nhận|đồng ý|terima|מסכים|قبول|موافق",
        ),
      },
    },
  };
})();

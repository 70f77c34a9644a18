// Tells a browser that is too old so. It is built as ES5, which has no `const`, and is loaded as a plain script.

// `isWellFormed` came with Safari 16.4 and Chrome 111, and `registerProperty` with Firefox 128.
if (!("isWellFormed" in String.prototype && "registerProperty" in CSS))
  document.body.insertAdjacentHTML(
    "afterbegin",
    '<p class="bar error" role="alert">This browser is too old for Muster, so this page may not work. Update it to Safari 16.4 (iOS 16.4 on an iPhone or iPad), Chrome 111, Firefox 128 or later.</p>',
  );

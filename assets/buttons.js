// What Streamlit's buttons lack. litho_core/ui/presses.py and downloads.py say why.
(() => {
  if (window.lithoscopeButtons) return;
  window.lithoscopeButtons = true;

  const BUTTONS = ":is(.stButton, .stFormSubmitButton, .stDownloadButton) button";
  const DOWNLOAD = /st-key-download-([0-9a-f]+)/;
  let beganOnButton = false;

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // The second click is dropped wherever it lands, since the first may have changed what is under the pointer.
  function onClick(event) {
    if (event.detail > 1 && beganOnButton) return swallow(event);
    const button = event.target.closest(BUTTONS);
    beganOnButton = Boolean(button);
    const holder = button?.closest("[class*='st-key-download-']");
    const token = holder?.className.match(DOWNLOAD)?.[1];
    if (!token) return;
    swallow(event);
    if (!holder.ariaBusy) download(token, holder);
  }

  async function download(token, holder) {
    holder.ariaBusy = "true";
    delete holder.dataset.failure;
    try {
      const answer = await fetch(`${location.pathname}?download=${token}`);
      if (!answer.ok) throw new Error(await answer.text());
      const link = document.createElement("a");
      link.download = decodeURIComponent(answer.headers.get("Content-Disposition").split("''")[1]);
      link.href = URL.createObjectURL(await answer.blob());
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    } catch (error) {
      holder.dataset.failure = `Nothing was downloaded. ${error.message}`;
    } finally {
      holder.ariaBusy = null;
    }
  }

  window.addEventListener("click", onClick, true);
})();

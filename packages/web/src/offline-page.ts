// An installed app has no button to reload with, and a link would lose the army or the token in the fragment.

document.getElementById("again")?.addEventListener("click", () => location.reload());

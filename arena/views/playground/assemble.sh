#!/bin/sh
# Prints the playground: playground.html with its style, scripts, engine and grids put in.
# Usage, from the top folder: assemble.sh ENGINE.wasm VERSION
set -eu
assets=arena/views/playground/assets
parts=$(mktemp -d)
trap 'rm -r "$parts"' EXIT

bundle() {
    "${ESBUILD:-esbuild}" --bundle --log-level=warning "$assets/$1" --outfile="$parts/$1"
}

# As a Content-Security-Policy names it.
hash_of() {
    printf "'sha256-%s'" "$(sha256sum <"$parts/$1" | cut -c -64 | tr a-f A-F | basenc -d --base16 | base64)"
}

# embed ATTRIBUTES FILE: in base64, which no content can break out of.
embed() {
    printf '<script type="text/plain" %s>%s</script>\n' "$1" "$(base64 -w 0 <"$2")"
}

bundle playground.css
bundle main.js
bundle worker.js

while IFS= read -r line; do
    case $line in
    '<!-- policy -->')
        printf '<meta http-equiv="Content-Security-Policy" content="%s; %s; %s">\n' \
            "default-src 'none'; img-src data:; worker-src blob:; base-uri 'none'; form-action 'none'" \
            "style-src $(hash_of playground.css)" "script-src $(hash_of main.js) 'wasm-unsafe-eval'"
        ;;
    '<!-- style -->') printf '<style>%s\n</style>\n' "$(cat "$parts/playground.css")" ;;
    '<!-- version -->') printf 'Made with desc %s.\n' "$2" ;;
    '<!-- player -->') cat arena/views/web/assets/player.html ;;
    '<!-- data and script -->')
        embed 'id="engine"' "$1"
        embed 'id="worker"' "$parts/worker.js"
        for grid in grids/*.grid; do
            embed "data-grid=\"$(basename "$grid" .grid)\"" "$grid"
        done
        printf '<script type="module">%s\n</script>\n' "$(cat "$parts/main.js")"
        ;;
    *) printf '%s\n' "$line" ;;
    esac
done <"$assets/playground.html"

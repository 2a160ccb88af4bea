// `make site` replaces this with the script that lets exercises run in the page.

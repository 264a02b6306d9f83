autocmd BufRead,BufNewFile *.ail setlocal filetype=ail

" Highlighting for AILang. The build fills in the head words.
if exists('b:current_syntax') | finish | endif
let b:current_syntax = 'ail'

" A name is any run of characters but white space, parentheses, quotes and `;`.
syntax iskeyword 33,35-38,42-58,60-126,161-255

" Where two patterns match at one position, the later one wins.
syntax match ailName /\k\+/
syntax match ailType /\v<%(\k+\.)?\u[^[:space:]()"';.]*>/
syntax match ailNumber /\v<-?\d\k*/
syntax match ailConstant /\v<%(true|false|unit)>/
syntax match ailTerm /\v%(\(\s*)@80<=%(${term_words})>/
syntax match ailClause /\v%(\(\s*)@80<=%(${clause_words})>/
syntax match ailEscape /\v\\%(u\{\x+\}|x\x\x|.)/ contained
syntax match ailChar /\v'%(\\.[^']*|[^'\\])'/ contains=ailEscape
syntax region ailStr start=/"/ skip=/\\./ end=/"/ contains=ailEscape
syntax match ailComment /;.*\|\%^#!.*/ contains=@Spell
" A Str may span any number of lines.
syntax sync fromstart

highlight default link ailType Type
highlight default link ailNumber Number
highlight default link ailConstant Constant
highlight default link ailTerm Statement
highlight default link ailClause Keyword
highlight default link ailEscape SpecialChar
highlight default link ailChar Character
highlight default link ailStr String
highlight default link ailComment Comment

# The editors' files, with the head words filled in from the front end's tables.

# Sets `result` to the first quoted word of each row of the table, joined by `|`.
function(head_words result table)
  set(path ${PROJECT_SOURCE_DIR}/frontend/syntax/${table})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(STRINGS ${path} rows REGEX "^[A-Z_]+\\(")
  list(TRANSFORM rows REPLACE "^[^\"]*\"([^\"]+)\".*$" "\\1")
  list(JOIN rows "|" ${result})
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

head_words(term_words term_forms.def)
head_words(clause_words clause_words.def)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} nvim/* vscode/*)
foreach(template ${templates})
  configure_file(${template} ${template})
endforeach()

install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/nvim/ DESTINATION ${CMAKE_INSTALL_DATADIR}/nvim/site)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/vscode DESTINATION ${CMAKE_INSTALL_DATADIR}/ail)

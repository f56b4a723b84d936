-- Uses layerlint from Neovim as a person would, and never saves. neovim.sh runs it in the project
-- of make-project.sh. An error makes Neovim exit with 1.

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false)
end

--- Waits until `read()` gives the expected value. The limit only ends a test that has failed.
local function expect(what, expected, read)
  if not vim.wait(60000, function() return vim.deep_equal(read(), expected) end, 20) then
    error(('%s: expected %s, got %s'):format(what, vim.inspect(expected), vim.inspect(read())), 2)
  end
end

local function place(uri, line)
  return vim.fn.fnamemodify(vim.uri_to_fname(uri), ':.') .. ':' .. line + 1
end

--- The diagnostics of all files, each as `FILE:LINE SEVERITY CODE UNDERLINED_TEXT`.
local function diagnostics()
  local list = vim.tbl_map(function(d)
    vim.fn.bufload(d.bufnr)
    local line = vim.api.nvim_buf_get_lines(d.bufnr, d.lnum, d.lnum + 1, false)[1] or ''
    return ('%s %s %s %s'):format(place(vim.uri_from_bufnr(d.bufnr), d.lnum),
      vim.diagnostic.severity[d.severity], d.code or '-', line:sub(d.col + 1, d.end_col))
  end, vim.diagnostic.get())
  table.sort(list)
  return list
end

--- Whether a floating window shows the text.
local function isInPopup(text)
  return vim.iter(vim.api.nvim_list_wins()):any(function(window)
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
    return vim.api.nvim_win_get_config(window).relative ~= ''
      and table.concat(lines, '\n'):find(text, 1, true) ~= nil
  end)
end

vim.o.showmode = false
vim.cmd.edit('core/orders.cpp')
expect('servers', 1, function() return #vim.lsp.get_clients({ bufnr = 0, name = 'layerlint' }) end)
local client = vim.lsp.get_clients({ name = 'layerlint' })[1]

-- An include that leads to ui/ is marked, as is the line of the closed file that gets there.
press('ggo#include "report/table.h"<Esc>')
expect('an indirect include', {
  'core/orders.cpp:2 ERROR headless-core "report/table.h"',
  'report/table.h:2 ERROR headless-core "ui/window.h"',
}, diagnostics)
local found = vim.diagnostic.get(0)[1]
assert(found.source == 'layerlint', found.source)
assert(found.message:find('The server links core without a display.', 1, true), found.message)
expect('the route', {
  'core/orders.cpp:2 includes report/table.h',
  'report/table.h:2 includes ui/window.h',
}, function()
  return vim.tbl_map(function(step)
    return place(step.location.uri, step.location.range.start.line) .. ' ' .. step.message
  end, found.user_data.lsp.relatedInformation)
end)

press('K')
expect('the hover', true, function()
  return isInPopup('report/table.h') and isInPopup('in 1 compile command')
end)
vim.cmd.fclose()

press('dd')
expect('a deleted include', {}, diagnostics)

-- The comment is longer in UTF-8 than in UTF-16, and longer in that than in characters.
local include = '/* é😀 */ #include "ui/window.h"'
vim.api.nvim_buf_set_lines(0, 1, 1, true, { include })
expect('a direct include', { 'core/orders.cpp:2 ERROR headless-core "ui/window.h"' }, diagnostics)

vim.ui.select = function(choices, _, choose)
  choose(vim.iter(choices):find(function(choice) return vim.startswith(choice.action.title, 'Waive') end))
end
press('2Ggra')
expect('the quick fix', include .. ' // layerlint: allow(headless-core) ', function()
  return vim.fn.getline(2)
end)
press('Auntil the dialog moves<Esc>')
expect('a waiver with its reason', {}, diagnostics)

vim.cmd.edit('.layerlint.yaml')
press('ggOcolour: red<Esc>')
expect('a broken config', { '.layerlint.yaml:1 ERROR - colour: red' }, diagnostics)
press('dd')
expect('a mended config', {}, diagnostics)

assert(not table.concat(vim.fn.readfile('core/orders.cpp')):find('window'), 'the file was saved')
assert(not client:is_stopped(), 'the server has ended')

#include "cli/Arguments.h"

#include "support/InputError.h"
#include "support/Words.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>

namespace layerlint {
namespace {

constexpr const char *MainFooter = R"(Examples:
  layerlint init                       write a starter config and baseline
  layerlint check                      check the whole project
  layerlint check --staged             check what is about to be committed
  layerlint why 'src/ui/' 'src/db/'    find the fewest #include lines to cut

Exit codes:
  0  no error finding, and everything was read
  1  at least one error finding
  2  could not start: bad usage, config, baseline, map or compile database
  3  no error finding, but incomplete: a command failed, or a header was not found

`layerlint COMMAND --help` lists the options of a command.)";

constexpr const char *CheckFooter = R"(Examples:
  layerlint check -p build/debug
  layerlint check src/ui/Window.cpp
  layerlint check --since origin/main --format github
  layerlint check --rev topic --since main --frozen-baseline
  layerlint check --report sarif=layerlint.sarif --report html=layerlint.html)";

constexpr const char *HookFooter =
    R"(This is `check` with the scope that the calling git or pre-commit hook implies: the index for a
commit, the pushed commits for a push, and otherwise the whole work tree.)";

constexpr const char *GraphFooter = R"(Examples:
  layerlint graph > edges.json
  layerlint graph src/net/ '!**/*_test.cpp' --format mermaid
  layerlint graph --groups --format dot | dot -Tsvg > layers.svg)";

constexpr const char *DiffFooter = R"(Exits 0 whatever it finds.

Examples:
  layerlint diff origin/main
  layerlint diff origin/main --format markdown >> "$GITHUB_STEP_SUMMARY")";

constexpr const char *WhyFooter =
    R"(FROM and TO are selectors: globs from the root, groups, or <outside headers>.
Exits 1 if there is no route.

Examples:
  layerlint why 'src/ui/**' 'src/db/**'
  layerlint why core '<boost/**>')";

constexpr const char *CostFooter =
    R"(A compile command's size is the bytes of the files that it reads. Nothing is compiled.
Exits 1 past --max-growth, and 3 if a header is missing.

Examples:
  layerlint cost
  layerlint cost src/core/Log.h
  layerlint cost --since origin/main --max-growth 2)";

constexpr const char *ExplainFooter = R"(Examples:
  layerlint explain
  layerlint explain src/ui/Window.cpp:12 --format json)";

constexpr const char *FixFooter =
    R"(The edits are printed as a unified diff. Standard error says why each other line stays.

Examples:
  layerlint fix --dry-run
  layerlint fix --move src/ui/)";

/// Shows only the type beside an option's name, not what it needs or excludes.
class PlainFormatter final : public CLI::Formatter {
  std::string make_option_opts(const CLI::Option *option) const override {
    return option->get_type_size() == 0 ? "" : " " + option->get_type_name();
  }
};

/// In the order of `ReportFormat`.
Strings reportFormatNames() {
  return {"text", "json", "sarif", "junit", "github", "gitlab", "html"};
}

size_t indexOfChoice(StringRef option, const std::string &value, const Strings &choices) {
  const auto found = llvm::find(choices, value);
  if (found == choices.end())
    throw CLI::ValidationError(option.str() + " must be " + listed(choices, SIZE_MAX, "or") +
                               ", not " + inQuotes(value));
  return found - choices.begin();
}

/// The value becomes its position in `choices`.
template <typename Value>
CLI::Option *addChoice(CLI::App &app, const std::string &name, Value &value, const Strings &choices,
                       const std::string &help) {
  auto store = [&value, name, choices](const std::string &given) {
    value = Value(indexOfChoice(name, given, choices));
  };
  return app.add_option_function<std::string>(name, store, help + ": " + llvm::join(choices, ", "))
      ->type_name("WORD");
}

CLI::Option *addText(CLI::App &app, const std::string &name, std::optional<std::string> &value,
                     const std::string &type, const std::string &help) {
  auto store = [&value, name](const std::string &given) {
    // An unset shell variable must not turn into a default.
    if (given.empty())
      throw CLI::ValidationError(name + " is empty");
    value = given;
  };
  return app.add_option_function<std::string>(name, store, help)->type_name(type);
}

CLI::Option *addRepeatable(CLI::App &app, const std::string &name, const std::string &type,
                           const std::function<void(const Strings &)> &store,
                           const std::string &help) {
  return app.add_option_function<Strings>(name, store, help + " (repeatable)")
      ->type_name(type)
      ->allow_extra_args(false)
      ->take_all();
}

void addCommonOptions(CLI::App &app, Arguments &given, const std::string &heading) {
  app.option_defaults()->group(heading);
  addText(app, "-c,--config", given.config, "FILE",
          "Default: .layerlint.yaml, here or in a folder above")
      ->trigger_on_parse()
      ->each([&given](const std::string &path) {
        if (given.config && given.config != path)
          given.replacedConfigs.push_back(*given.config);
      });
  addText(app, "--root", given.root, "DIR", "The project's root; default: the config's folder");
  addRepeatable(
      app, "-p,--build", "PATH",
      [&given](const Strings &paths) { llvm::append_range(given.builds, paths); },
      "A compile database, or its folder");
  auto storeJobs = [&given](const std::string &text) {
    constexpr unsigned MostJobs = 256;
    unsigned jobs = 0;
    if (StringRef(text).getAsInteger(10, jobs))
      throw CLI::ValidationError("-j must be a whole number, not " + inQuotes(text));
    given.jobs = jobs == 0 ? given.jobs : std::min(jobs, MostJobs);
  };
  app.add_option_function<std::string>("-j,--jobs", storeJobs,
                                       "Threads; default: one for each core")
      ->type_name("N");
  addChoice(app, "--engine", given.engine, {"fast", "reference"}, "How to preprocess");
  app.add_flag("--no-cache", given.skipsCache, "Neither read nor write the cache");
  addText(app, "--cache-dir", given.cacheFolder, "DIR", "Default: .layerlint-cache in the root");
  addChoice(app, "--color", given.colour, {"auto", "always", "never"}, "When to colour text");
  app.add_flag("--absolute-paths", given.showsAbsolutePaths, "Name files in full, in text output");
  app.add_flag("-v,--verbose", given.isVerbose, "List what is otherwise only counted");
}

void addCheckOptions(CLI::App &app, Arguments &given) {
  auto &check = given.check;
  CLI::Option *files =
      app.add_option("FILE", check.files, "Show only the findings that these take part in")
          ->type_name("")
          ->take_all();
  CLI::Option *staged =
      app.add_flag("--staged", check.isStaged, "Judge git's index, for the staged files");
  addText(app, "--since", check.since, "REV", "For the files changed since the merge base with REV")
      ->excludes(staged)
      ->excludes(files);
  staged->excludes(files);
  addText(app, "--rev", check.revision, "REV", "Judge this commit instead of the work tree")
      ->excludes(staged);
  addChoice(app, "--format", check.format, reportFormatNames(), "For standard output");
  auto storeReports = [&check](const Strings &requests) {
    for (const StringRef request : requests) {
      const auto [format, path] = request.split('=');
      if (path.empty())
        throw CLI::ValidationError("--report takes FORMAT=PATH, not " + inQuotes(request));
      const size_t index = indexOfChoice("a --report format", format.str(), reportFormatNames());
      check.reports.push_back({ReportFormat(index), path.str()});
    }
  };
  addRepeatable(app, "--report", "FORMAT=PATH", storeReports, "Write a report to a file too");
  app.add_flag("--strict", check.isStrict, "Warnings fail too");
  app.add_flag("--allow-incomplete", check.allowsIncomplete,
               "Show problems, such as a missing compile database, but do not fail for them");
  CLI::Option *noBaseline = app.add_flag("--no-baseline", check.skipsBaseline,
                                         "Show the findings that the baseline knows");
  app.add_flag("--frozen-baseline", check.freezesBaseline,
               "With --staged or --since: entries hide only what the base revision has too")
      ->excludes(noBaseline);
  CLI::Option *stamp =
      addText(app, "--stamp", check.stamp, "FILE", "For build systems: exists only after a pass");
  addText(app, "--depfile", check.depfile, "FILE", "For build systems: what the stamp depends on")
      ->needs(stamp);
  app.footer(CheckFooter);
}

void addGraphOptions(CLI::App &app, Arguments &given) {
  CLI::Option *part = app.add_option("PATTERN", given.graph.patterns,
                                     "Show only these files or groups, and their neighbours")
                          ->type_name("");
  CLI::Option *format =
      addChoice(app, "--format", given.graph.format, {"json", "dot", "mermaid"}, "The format");
  CLI::Option *groups =
      app.add_flag("--groups", given.graph.foldsToGroups, "Fold files into the config's groups");
  app.add_flag("--commands", given.graph.listsCommands,
               "Instead, list the project files that each compile command reads, as JSON")
      ->excludes(part)
      ->excludes(groups)
      ->excludes(format);
  app.footer(GraphFooter);
}

void addWhyOptions(CLI::App &app, Arguments &given) {
  app.add_option("FROM", given.why.from, "Where the routes start")->type_name("")->required();
  app.add_option("TO", given.why.to, "Where they end")->type_name("")->required();
  addChoice(app, "--format", given.why.isJson, {"text", "json"}, "The format");
  app.footer(WhyFooter);
}

void addDiffOptions(CLI::App &app, Arguments &given) {
  app.add_option("REV", given.diff.revision, "Compare with its merge base with HEAD")
      ->type_name("")
      ->required();
  addChoice(app, "--format", given.diff.format, {"text", "json", "markdown"}, "The format");
  app.footer(DiffFooter);
}

void addCostOptions(CLI::App &app, Arguments &given) {
  CostOptions &cost = given.cost;
  app.add_option("FILE", cost.files, "Show only the lines of these files or folders")
      ->type_name("")
      ->take_all();
  CLI::Option *since = addText(app, "--since", cost.since, "REV",
                               "Show what was added since the merge base with REV");
  auto storeLimit = [&cost](const std::string &text) {
    double percent = 0;
    if (StringRef(text).rtrim('%').getAsDouble(percent) || !(percent >= 0))
      throw CLI::ValidationError("--max-growth must be a percentage, not " + inQuotes(text));
    cost.maxGrowth = percent;
  };
  app.add_option_function<std::string>("--max-growth", storeLimit, "Fail if the change adds more")
      ->type_name("PERCENT")
      ->needs(since);
  addChoice(app, "--format", cost.isJson, {"text", "json"}, "The format");
  app.footer(CostFooter);
}

void addPlaces(CLI::App &app, Arguments &given) {
  app.add_option("FILE[:LINE]", given.lines.places, "Default: every finding on an #include line")
      ->type_name("")
      ->take_all();
}

void addExplainOptions(CLI::App &app, Arguments &given) {
  addPlaces(app, given);
  addChoice(app, "--format", given.lines.isJson, {"text", "json"}, "The format");
  app.footer(ExplainFooter);
}

void addFixOptions(CLI::App &app, Arguments &given) {
  addPlaces(app, given);
  app.add_flag("--dry-run", given.lines.isDryRun, "Print the edits, but write nothing");
  app.add_flag("--move", given.lines.allowsMove,
               "Also move an include from a header into the sources that need it");
  app.footer(FixFooter);
}

void addCommands(CLI::App &app, Arguments &given) {
  auto add = [&](const char *name, Command command, const char *help) -> CLI::App & {
    CLI::App &parser = *app.add_subcommand(name, help)->group("Commands");
    parser.footer("")->callback([&given, command] { given.command = command; });
    return parser;
  };
  addCheckOptions(add("check", Command::Check, "Run the rules"), given);
  CLI::App &hook =
      add("hook", Command::Hook, "Run the rules on what a git hook is committing or pushing");
  addCheckOptions(hook, given);
  hook.footer(HookFooter);
  add("init", Command::Init, "Write a starter config and baseline, from the layers the code has");
  add("baseline", Command::Baseline, "Record today's findings, so that only new ones fail")
      .add_flag("--prune", given.prunes, "Only remove what is fixed");
  addExplainOptions(add("explain", Command::Explain, "Say why each forbidden #include is there"),
                    given);
  addFixOptions(add("fix", Command::Fix, "Remove the forbidden #include lines that can go safely"),
                given);
  addWhyOptions(add("why", Command::Why, "Find the fewest #include lines that cut FROM off TO"),
                given);
  addDiffOptions(
      add("diff", Command::Diff, "Show the dependencies and findings that a branch changes"),
      given);
  addCostOptions(add("cost", Command::Cost, "Rank #include lines by what they cost the build"),
                 given);
  addGraphOptions(add("graph", Command::Graph, "Print the include graph"), given);
  // Some editors pass --stdio to every language server.
  add("lsp", Command::Lsp, "Show findings in an editor, by the Language Server Protocol")
      .add_flag("--stdio")
      ->group("");
  for (CLI::App *command : app.get_subcommands({}))
    addCommonOptions(*command, given, "Options of every command");
  add("schema", Command::Schema, "Print the config's JSON Schema, for editors");
  add("cmake-script", Command::CMakeScript,
      "Print the CMake script that records the targets, for `links`");
  // They may also come before the command. An empty heading hides them.
  addCommonOptions(app, given, "");
}

Error refuseStrayWord(const CLI::App &app, const std::string &word, const std::string &help) {
  const bool isOption = word.starts_with('-');
  const bool lacksCommand = app.get_parent() == nullptr;
  Strings known;
  for (const CLI::Option *option : app.get_options())
    for (const std::string &name : option->get_lnames())
      known.push_back("--" + name);
  for (const CLI::App *command : app.get_subcommands({}))
    known.push_back(command->get_name());
  const char *what = lacksCommand ? "unknown command " : "unexpected argument ";
  return failure((isOption ? "unknown option " : what) + inQuotes(word),
                 suggestion(StringRef(word).split('=').first, known, help));
}

} // namespace

Expected<Arguments> parseArguments(Strings words) {
  Arguments given{.jobs = llvm::hardware_concurrency().compute_thread_count()};
  CLI::App app(
      "layerlint checks the #include edges of a C or C++ project against its rules and its "
      "documentation.",
      "layerlint");
  app.formatter(std::make_shared<PlainFormatter>());
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("Positionals", "Arguments");
  app.option_defaults()->take_last();
  app.allow_windows_style_options(false);
  app.set_version_flag("--version", "layerlint " + layerlintVersion().str() + " (Clang " +
                                        clangVersion().str() + ")");
  app.require_subcommand(0, 1)->footer(MainFooter);
  addCommands(app, given);

  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp &) {
    return Arguments{.text = app.help()};
  } catch (const CLI::CallForVersion &version) {
    return Arguments{.text = std::string(version.what()) + "\n"};
  } catch (const CLI::Error &error) {
    const CLI::App &used = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    const std::string help =
        "see `layerlint " + (&used == &app ? "" : used.get_name() + " ") + "--help`";
    if (const Strings stray = app.remaining(/*recurse=*/true);
        !stray.empty() && error.get_exit_code() == int(CLI::ExitCodes::ExtrasError))
      return refuseStrayWord(used, stray.front(), help);
    return failure(error.what(), help);
  }
  if (given.command == Command::ShowText)
    return failure("no command is given", "try `layerlint check`, or see `layerlint --help`");
  return given;
}

StringRef layerlintVersion() { return LAYERLINT_VERSION; }

} // namespace layerlint

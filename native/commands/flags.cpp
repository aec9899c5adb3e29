#include "native/commands/flags.h"

#include <charconv>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {

CLI::Option* add_choice(CLI::App& command, const std::string& name, const std::vector<std::string>& choices,
                        const std::string& help, const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(name, take, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""))
      ->type_name(join(choices, "|"));
}

void refuse_empty_values(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option->get_expected_min() > 0)
      option->check(
          [](const std::string& text) { return text.empty() ? "its value is empty" : std::string(); });
  }
}

void set_examples(CLI::App& command, std::initializer_list<std::string_view> lines) {
  std::string text = "Examples:";
  for (const std::string_view line : lines) text += concat("\n  ", line);
  command.footer(text);
}

CLI::Validator within(double low, double high) {
  return {[=](const std::string& text) {
            double value = 0;
            if (CLI::detail::lexical_cast(text, value) && value >= low && value <= high) return std::string();
            return concat(quote(text), " is not a number from ", brief(low, 10), " to ", brief(high, 10));
          },
          ""};
}

CLI::Validator whole_within(int low, int high) {
  return {[=](std::string& text) {
            double value = 0;
            if (!CLI::detail::lexical_cast(text, value) || !(value >= low && value <= high) ||
                value != std::floor(value))
              return concat(quote(text), " is not a whole number from ", with_commas(low), " to ",
                            with_commas(high));
            text = std::to_string(static_cast<int>(value));
            return std::string();
          },
          ""};
}

CLI::Option* add_epsilon(CLI::App& command, double& epsilon) {
  return command.add_option("--epsilon", epsilon, "The privacy budget ε: smaller is more private")
      ->check(within(limits::kLeastEpsilon, limits::kMostEpsilon))
      ->type_name("E");
}

CLI::Option* add_delta(CLI::App& command, double& delta) {
  return command.add_option("--delta", delta, "δ, the slack in the guarantee")
      ->check(within(limits::kLeastDelta, limits::kMostDelta))
      ->type_name("D")
      ->capture_default_str();
}

CLI::Option* add_classes(CLI::App& command, std::string& classes) {
  return command.add_option("--classes", classes, "The possible labels, or one number N for 0 to N-1")
      ->each([](const std::string& text) { naming("--classes", [&] { Classes::parse(text); }); })
      ->type_name("A,B,C");
}

CLI::Option* add_teachers(CLI::App& command, int& teachers, const std::string& help) {
  return command.add_option("--teachers", teachers, help)
      ->transform(whole_within(1, limits::kTeachers))
      ->type_name("N");
}

void add_json(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print the result as one JSON object");
}

void add_threads(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "Threads to use; all cores unless given")
      ->transform(whole_within(1, limits::kThreads))
      ->type_name("N");
}

void add_seed(CLI::App& command, std::optional<std::uint64_t>& seed) {
  const auto take = [&seed](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed.emplace());
    if (error != std::errc() || end != text.data() + text.size())
      refuse("--seed must be a whole number from 0 to 2^64 - 1");
  };
  command.add_option_function<std::string>("--seed", take, "Repeat exactly, giving up the guarantee")
      ->type_name("N");
}

void add_mechanism(CLI::App& command, std::optional<Mechanism>& mechanism) {
  // CLI11 runs these in the order that they are added, so the kind is known before its numbers.
  add_choice(command, "--mechanism", {"gaussian", "laplace", "confident"}, "How votes become a label",
             [&mechanism](const std::string& name) { mechanism = Mechanism{mechanism_named(name)}; })
      ->group("Mechanism");
  const auto add_number = [&](const char* name, Mechanism::Kind kind, double Mechanism::*member,
                              const char* help) {
    const auto take = [&mechanism, name, kind, member](double value) {
      if (!mechanism || mechanism->kind != kind) refuse(name, " goes with --mechanism ", name_of(kind));
      (*mechanism).*member = value;
    };
    command.add_option_function<double>(name, take, concat(name_of(kind), ": ", help))
        ->check(within(limits::kLeastScale, limits::kMostScale))
        ->type_name("X")
        ->group("Mechanism");
  };
  add_number("--sigma", Mechanism::Kind::kGaussian, &Mechanism::scale, "the noise on each count");
  add_number("--scale", Mechanism::Kind::kLaplace, &Mechanism::scale, "the noise on each count");
  add_number("--threshold", Mechanism::Kind::kConfident, &Mechanism::threshold,
             "the top count that earns an answer");
  add_number("--sigma1", Mechanism::Kind::kConfident, &Mechanism::threshold_sigma, "the noise on that check");
  add_number("--sigma2", Mechanism::Kind::kConfident, &Mechanism::scale, "the noise on each count");
}

void add_planning(CLI::App& command, Options& options) {
  CLI::Option* epsilon = add_epsilon(command, options.epsilon)->capture_default_str();
  add_delta(command, options.delta);
  add_choice(command, "--method", {"auto", "pate", "gradient"},
             "Teachers' votes or noisy gradients; auto picks, and says why",
             [&options](const std::string& name) { options.method = method_named(name); });
  add_choice(command, "--recipe", {"default", "classic"},
             "classic is the well-known MNIST recipe, with its fixed noise",
             [&options, epsilon](const std::string& name) {
               options.classic = name == "classic";
               if (options.classic && epsilon->count() > 0)
                 refuse("the classic recipe fixes its noise, so it takes no --epsilon");
             });
  add_teachers(command, options.teachers, "Override the planned number of teachers");
  command.add_option("--queries", options.queries, "Override the planned number of queries")
      ->transform(whole_within(1, limits::kQueries))
      ->type_name("N");
  add_mechanism(command, options.mechanism);
}

void add_ledger(CLI::App& command, LedgerChoice& ledger) {
  command.add_option("--ledger", ledger.file, "Record the cost here, not in your state folder")
      ->type_name("FILE")
      ->group("Ledger");
  const auto take_budget = [&ledger](const std::string& text) {
    const std::array checks{within(limits::kLeastEpsilon, 1e6), within(0, limits::kMostDelta)};
    for (const std::string& part : split(text, ',')) {
      if (ledger.budget.size() == checks.size()) refuse("--budget must be E or E,D");
      if (const std::string fault = checks[ledger.budget.size()](part); !fault.empty())
        refuse("--budget: ", fault);
      CLI::detail::lexical_cast(part, ledger.budget.emplace_back());
    }
  };
  command
      .add_option_function<std::string>("--budget", take_budget,
                                        "Cap the ledger's total from now on; D is 1e-4 unless given")
      ->type_name("E[,D]")
      ->group("Ledger");
}

void add_decimal(CLI::App& command, DecimalMark& mark) {
  add_choice(command, "--decimal", {"point", "comma"}, "The decimal mark, where 1,234 could be read two ways",
             [&mark](const std::string& name) {
               mark = name == "point" ? DecimalMark::kPoint : DecimalMark::kComma;
             })
      ->group("Reading");
}

void add_spelling(CLI::App& command, Reading& reading) {
  add_decimal(command, reading.spelling.decimal);
  add_choice(command, "--date-order", {"dmy", "mdy"}, "Day or month first, where 01/02/2024 could be either",
             [&reading](const std::string& name) {
               reading.spelling.dates = name == "dmy" ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
             })
      ->group("Reading");
  const auto take_range = [&reading](const std::pair<double, double>& range) {
    if (range.first >= range.second) refuse("--pixel-range must be LOW,HIGH with LOW below HIGH");
    reading.pixel_range = {range.first, range.second};
  };
  command
      .add_option_function<std::pair<double, double>>("--pixel-range", take_range,
                                                      "Black and white, in images not stored as bytes")
      ->delimiter(',')
      ->check(within(-1e30, 1e30))
      ->type_name("LOW,HIGH")
      ->group("Reading");
}

}  // namespace pate

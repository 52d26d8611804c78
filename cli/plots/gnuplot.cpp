#include "plots/gnuplot.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "base/error.hpp"
#include "base/system/paths.hpp"
#include "base/system/subprocess.hpp"
#include "base/text.hpp"

namespace ttt::cli {
namespace {

std::string run_gnuplot(std::string_view script) {
  Transcript gnuplot = run_shell("exec gnuplot --default-settings", script);
  if (gnuplot.status == 0) return std::move(gnuplot.output);
  if (gnuplot.status == Transcript::not_found) {
    throw failure("--plot needs gnuplot, which cannot be run; install gnuplot-nox");
  }
  std::vector<std::string_view> lines = split(gnuplot.errors, '\n');
  std::erase(lines, "");
  throw failure("gnuplot failed: {}",
                lines.empty() ? "no reason given" : printable(trim(lines.back())));
}

// Gnuplot copies these two from a label as they are, and XML takes neither for text.
void escape_markup(std::string& svg) {
  boost::replace_all(svg, "]]>", "]]&gt;");
  boost::replace_all(svg, "&#x", "&amp;#x");
}

std::string terminal(std::string_view kind, int width, int height) {
  if (kind == "pdf") {
    return fmt::format("set terminal pdfcairo size {},{} font 'sans,13'\n", width / 100.0,
                       height / 100.0);
  }
  return fmt::format("set terminal {} size {},{} font 'sans,{}' background 'white'\n",
                     kind == "png" ? "pngcairo" : "svg", width, height, kind == "png" ? 10 : 13);
}

std::string drawable_kind(const std::string& path) {
  std::string kind = extension_of(path);
  if (kind != "svg" && kind != "png" && kind != "pdf") {
    throw bad_input("--plot: {} must end in .svg, .png or .pdf", quote(path));
  }
  run_gnuplot(terminal(kind, 100, 100));
  return kind;
}

}  // namespace

Picture::Picture(const std::string& path) : kind_(drawable_kind(path)), output_(path) {}

void Picture::draw(const Chart& chart) {
  std::string picture = run_gnuplot(terminal(kind_, chart.width, chart.height) + chart.script);
  if (kind_ == "svg") escape_markup(picture);
  output_.write(picture);
  output_.commit();
}

}  // namespace ttt::cli

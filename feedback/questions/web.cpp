#include "feedback/questions/web.h"

#include "feedback/formats/installation.h"
#include "feedback/incremental/baseline.h"
#include "feedback/questions/ask_command.h"
#include "feedback/report/page/page.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/text.h"

#include <fmt/format.h>
#include <httplib.h>

#include <iostream>
#include <mutex>
#include <random>

namespace parloom {
namespace {

constexpr const char *loopback = "127.0.0.1";
constexpr const char *plainText = "text/plain; charset=utf-8";
constexpr int forbidden = 403;
constexpr int conflict = 409;

std::string newToken() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

/// As a command of its own, since a build handles signals and locks for a whole process.
void buildAgain(const Workspace &workspace) {
  const std::optional<Baseline> baseline = readBaseline(workspace);
  const std::filesystem::path log = workspace.logs / "web.log";
  const std::string command =
      fmt::format("cd {} && {} build {} >{} 2>&1", shellWords({workspace.root}),
                  shellWords({installation::commands() / "parloom"}),
                  baseline && !baseline->timed ? "--no-timing" : "", shellWords({log}));
  if (std::system(command.c_str()) != 0)
    throw Error("the answer is stored, but `parloom build` failed:" + endOfLog(log));
  say("the plan follows the answer");
}

} // namespace

void serveQuestions(const Workspace &workspace) {
  const std::string token = newToken();
  formatPage(workspace, token);
  httplib::Server server;
  server.set_payload_max_length(4096);
  // The default would let another user's process listen on the same port.
  server.set_socket_options([](int) {});
  server.set_default_headers({{"Cache-Control", "no-store"}, {"Referrer-Policy", "no-referrer"}});
  std::mutex oneAtATime;
  const auto guarded = [&](auto action) {
    return [&, action](const httplib::Request &request, httplib::Response &response) {
      if (request.get_param_value("token") != token) {
        response.status = forbidden;
        return response.set_content("Use the address that `parloom ask --web` printed.\n",
                                    plainText);
      }
      const std::lock_guard lock(oneAtATime);
      try {
        action(request, response);
      } catch (const std::exception &error) {
        response.status = conflict;
        response.set_content(error.what(), plainText);
      }
    };
  };
  server.Get("/", guarded([&](const httplib::Request &, httplib::Response &response) {
               response.set_content(formatPage(workspace, token), "text/html; charset=utf-8");
             }));
  server.Post("/answer", guarded([&](const httplib::Request &request, httplib::Response &) {
                ask(workspace, {{request.body}, {}});
                buildAgain(workspace);
              }));
  const int port = server.bind_to_any_port(loopback);
  if (port < 0)
    throw Error(fmt::format("cannot listen on {}", loopback));
  std::cout << fmt::format("http://{}:{}/?token={}\n", loopback, port, token) << std::flush;
  say("open that address; Ctrl-C stops the server");
  server.listen_after_bind();
}

} // namespace parloom

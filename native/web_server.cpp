#include "native/web_server.h"

#include <httplib.h>

#include "base/errors.h"

namespace pate {

void serve_folder(const std::filesystem::path& folder, int port,
                  const std::function<void(const std::string& address)>& on_ready) {
  const std::string loopback = "127.0.0.1";
  httplib::Server server;
  if (!server.set_mount_point("/", folder.string()))
    refuse("page_missing", "the page is not at {}. In a checkout, make site builds it", folder.string());
  // The library's default would let two servers share one port without a word.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int bound =
      port == 0 ? server.bind_to_any_port(loopback) : (server.bind_to_port(loopback, port) ? port : -1);
  if (bound < 0) refuse("port_taken", "port {} is in use, or not allowed. Choose another with {@port}", port);
  on_ready(concat("http://", loopback, ':', bound, '/'));
  if (!server.listen_after_bind()) throw std::runtime_error("the server stopped accepting connections");
}

}  // namespace pate

tactus_node_test(web_websocket websocket.mjs)
tactus_node_test(pages pages.mjs)

export const tableId = location.pathname.split("/")[2];
